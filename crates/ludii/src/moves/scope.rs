//! Writes sites and formulas in terms of the sites that have a name at one place in the text.

use std::cell::Cell;

use zrf_rules::{PieceType, Step};

use crate::{
    Writer,
    equipment::View,
    play::{LAST_FROM, LAST_TO, Moment},
    text::{
        expression::{and, not, or, plus, var},
        names::Namespace,
    },
    unroll::{Anchor, Atom, Domains, Formula, Site},
};

#[derive(Clone)]
pub struct Scope<'s, 'r> {
    pub writer: &'s Writer<'r>,
    pub view: View,
    /// The type that moves.
    pub kind: PieceType,
    /// Other sites are written from the first of these that will do. One of them is the start.
    pub names: Vec<(Site, &'static str)>,
    pub domains: Domains,
    /// Is set when a site has to be written by its index.
    pub uses_indices: &'s Cell<bool>,
}

/// A site as the end of a straight line from a named one.
struct Ahead {
    base: String,
    text: String,
    /// Whether the line leaves Ludii's board wherever the site is off the board.
    leaves_board_alike: bool,
}

impl Scope<'_, '_> {
    pub fn assuming(&self, formula: &Formula) -> Self {
        Self { domains: self.domains.narrowed(formula, &self.writer.sites.borrow()), ..self.clone() }
    }

    fn named(&self) -> impl Iterator<Item = (Site, String)> {
        let last_move = [(Anchor::LastFrom, LAST_FROM), (Anchor::LastTo, LAST_TO)]
            .map(|(anchor, name)| (Site::of(anchor), var(name)));
        self.names.iter().map(|&(site, name)| (site, name.into())).chain(last_move)
    }

    fn anchor_text(&self, anchor: Anchor) -> String {
        self.named().find(|(site, _)| *site == Site::of(anchor)).map(|(_, name)| name).unwrap_or_default()
    }

    /// It is meaningful only where the site is on the board.
    pub fn site(&self, site: Site) -> String {
        self.site_by_direction(site).unwrap_or_else(|| self.site_by_index(site))
    }

    fn site_by_direction(&self, site: Site) -> Option<String> {
        let sites = self.writer.sites.borrow();
        let name =
            self.named().find(|(named, _)| self.domains.covers(*named, site, &sites)).map(|(_, name)| name);
        let constant = || sites.as_constant(site).map(|index| self.writer.fixed_site(index));
        name.or_else(constant).or_else(|| Some(self.ahead(site)?.text)).or_else(|| self.round_corner(site))
    }

    fn ahead(&self, site: Site) -> Option<Ahead> {
        let (sites, board) = (self.writer.sites.borrow(), &self.writer.board);
        let domain = self.domains.of(sites.anchor(site));
        self.named().filter(|(base, _)| sites.anchor(*base) == sites.anchor(site)).find_map(|(base, name)| {
            let (direction, steps) = domain
                .ones()
                .find_map(|value| sites.at(base, value).zip(sites.at(site, value)))
                .and_then(|(from, to)| board.line(from, to))?;
            let mut leaves_board_alike = true;
            for value in domain.ones() {
                let found = sites.at(base, value).and_then(|from| board.ray(from, direction).nth(steps - 1));
                match sites.at(site, value) {
                    None => leaves_board_alike &= found.is_none(),
                    wanted if wanted != found => return None,
                    Some(_) => {}
                }
            }
            let text = self.end_of_line(&name, (direction, steps));
            Some(Ahead { base: name, text, leaves_board_alike })
        })
    }

    /// A site as the end of two straight lines from a named one, as a knight's target is.
    fn round_corner(&self, site: Site) -> Option<String> {
        let (sites, board) = (self.writer.sites.borrow(), &self.writer.board);
        let domain = self.domains.of(sites.anchor(site));
        self.named().filter(|(base, _)| sites.anchor(*base) == sites.anchor(site)).find_map(|(base, name)| {
            let ends =
                domain.ones().filter_map(|value| Some((sites.at(base, value), sites.at(site, value)?)));
            let ends: Vec<_> = ends.map(|(from, to)| Some((from?, to))).collect::<Option<_>>()?;
            let &(from, to) = ends.first()?;
            let corners = (0..board.compass.len()).flat_map(|direction| board.ray(from, direction));
            let lines =
                corners.filter_map(|corner| Some([board.line(from, corner)?, board.line(corner, to)?]));
            let end_of =
                |site, &(direction, steps): &(usize, usize)| board.ray(site, direction).nth(steps - 1);
            let shortest = lines
                .filter(|lines| {
                    ends.iter().all(|&(from, to)| lines.iter().try_fold(from, end_of) == Some(to))
                })
                .min_by_key(|[first, second]| first.1 + second.1)?;
            Some(shortest.into_iter().fold(name, |base, line| self.end_of_line(&base, line)))
        })
    }

    fn end_of_line(&self, base: &str, (direction, steps): (usize, usize)) -> String {
        let steps = if steps == 1 { String::new() } else { format!("steps:{steps} ") };
        format!("(ahead {base} {steps}{})", self.writer.board.compass[direction].name)
    }

    /// On a grid an offset is a difference of indices. Elsewhere it takes a table.
    fn site_by_index(&self, site: Site) -> String {
        self.uses_indices.set(true);
        let Writer { rules, board, .. } = self.writer;
        let sites = self.writer.sites.borrow();
        let anchor = sites.anchor(site);
        let entry = |value| Some((value, sites.at(site, value)?));
        let entries: Vec<_> = self.domains.of(anchor).ones().filter_map(entry).collect();
        let difference = |&(value, index): &(usize, usize)| index as i64 - value as i64;
        let Some(first) = entries.first() else { return self.anchor_text(anchor) };
        if entries.iter().all(|entry| entry.1 == first.1) {
            return first.1.to_string();
        }
        if entries.iter().all(|entry| difference(entry) == difference(first)) {
            return plus(&self.anchor_text(anchor), difference(first));
        }
        let is_along = |direction| {
            (0..board.size())
                .all(|value| board.follow(rules, value, Step::Along(direction)) == sites.at(site, value))
        };
        let direction = rules.names.directions.ids().find(|&direction| is_along(direction));
        let name =
            direction.map_or("siteTable".into(), |direction| link_name(&rules.names.directions[direction]));
        let table = (0..board.size()).filter_map(entry).map(|(value, index)| (value, Some(index)));
        self.writer.site_from_table(&name, table, &self.anchor_text(anchor))
    }

    pub fn formula(&self, formula: &Formula) -> String {
        match formula {
            Formula::All(operands) => and(self.in_sequence(operands, Formula::clone)),
            Formula::Any(operands) => or(self.in_sequence(operands, Formula::negated)),
            Formula::Holds(site, contents) => self.writer.holds(self.view, &self.site(*site), contents),
            Formula::Literal(atom, true) => self.atom(atom),
            Formula::Literal(atom, false) => not(&self.atom(atom)),
        }
    }

    /// Each operand is evaluated only if those before it have had the value that `known` gives.
    fn in_sequence(&self, operands: &[Formula], known: fn(&Formula) -> Formula) -> Vec<String> {
        let (mut scope, mut texts) = (self.clone(), Vec::new());
        for operand in operands {
            texts.push(scope.formula(operand));
            scope = scope.assuming(&known(operand));
            if scope.domains.is_empty() {
                break;
            }
        }
        texts
    }

    fn atom(&self, atom: &Atom) -> String {
        let (writer, view) = (self.writer, self.view);
        let anchor = atom.decided_by(&writer.sites.borrow());
        match (atom, anchor) {
            (_, Some(anchor)) => self.geometric_atom(atom, anchor),
            (&Atom::Same(one, other), _) => {
                let exist = Formula::all([one, other].map(|site| Atom::OnBoard(site).into()));
                let scope = self.assuming(&exist);
                let is_anchor = |site| Anchor::ALL.into_iter().any(|anchor| site == Site::of(anchor));
                // An end of the last move is -1 if there is none, which equals no site.
                let guard = if is_anchor(other) { Atom::OnBoard(one).into() } else { exist };
                and([self.formula(&guard), format!("(= {} {})", scope.site(one), scope.site(other))])
            }
            (&Atom::Attribute(site, attribute), _) => {
                writer.has_attribute(&writer.state_at(&self.site(site)), attribute)
            }
            (&Atom::Attacked(site, move_type), _) => {
                writer.is_attacked(view, self.kind, &self.site(site), move_type)
            }
            (&Atom::Defended(site, move_type), _) => {
                writer.is_defended(view, self.kind, &self.site(site), move_type)
            }
            (&Atom::Predicate(id), _) => {
                let predicate = &writer.rules.predicates[id];
                writer.goals(view, Moment::InBlock, &predicate.span).goal(&predicate.goal, view.player)
            }
            (Atom::Rolled(total), _) => format!("(= (count Pips) {total})"),
            (Atom::Bound(_), _) => unreachable!("it is written as a loop"),
            (Atom::OnBoard(_) | Atom::In(..), None) => unreachable!("the square of its anchor decides it"),
        }
    }

    /// An atom that depends only on where an anchor is.
    fn geometric_atom(&self, atom: &Atom, anchor: Anchor) -> String {
        let (writer, sites) = (self.writer, self.writer.sites.borrow());
        let domain = self.domains.of(anchor);
        let [inside, outside] =
            [true, false].map(|value| Formula::Literal(atom.clone(), value).narrowed(anchor, domain, &sites));
        let is_open = !inside.is_clear() && !outside.is_clear();
        match *atom {
            Atom::OnBoard(site) if is_open => {
                if let Some(Ahead { base, text, .. }) =
                    self.ahead(site).filter(|ahead| ahead.leaves_board_alike)
                {
                    // At the edge, Ludii gives the site that it started from.
                    return format!("(!= {text} {base})");
                }
            }
            Atom::In(site, _) if is_open && domain.ones().all(|value| sites.at(site, value).is_some()) => {
                if let Some(text) = self.site_by_direction(site) {
                    let [inside, outside] = [inside, outside].map(|values| {
                        writer.board.set_of(values.ones().filter_map(|value| sites.at(site, value)))
                    });
                    return writer.is_inside(self.view, &text, &inside, &outside);
                }
            }
            _ => {}
        }
        writer.is_inside(self.view, &self.anchor_text(anchor), &inside, &outside)
    }
}

/// The name of the map for a direction of the rules.
pub fn link_name(direction: &str) -> String {
    format!("to-{}", Namespace::default().name_for(&direction.to_lowercase()))
}

impl Writer<'_> {
    pub fn fixed_site(&self, site: usize) -> String {
        self.board.label(site).map_or(site.to_string(), |label| format!("(coord {label})"))
    }
}
