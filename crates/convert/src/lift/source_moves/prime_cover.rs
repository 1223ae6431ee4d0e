//! An irredundant sum of products of a binary decision diagram, by the algorithm of Minato and Morreale.
//!
//! The paths of a diagram exclude each other, so "one of these eight patterns" has thousands. Products may overlap, and
//! then there are eight.

use rustc_hash::FxHashMap;
use zrf_base::bdd::{Bdd, Bdds, Variable};

/// A conjunction of variables, each with its value, from the last in the order.
pub(super) type Product = Vec<(Variable, bool)>;

/// Products that hold wherever `lower` does, and only where `upper` does. `None` if that takes more than `limit` of
/// them, or too many steps.
pub(super) fn products(bdds: &mut Bdds, [lower, upper]: [Bdd; 2], limit: usize) -> Option<Vec<Product>> {
    let mut search = Search { bdds, limit, known: FxHashMap::default() };
    Some(search.between(lower, upper)?.products)
}

#[derive(Clone)]
struct Cover {
    products: Vec<Product>,
    /// Their disjunction.
    function: Bdd,
}

struct Search<'s> {
    bdds: &'s mut Bdds,
    limit: usize,
    known: FxHashMap<[Bdd; 2], Cover>,
}

impl Search<'_> {
    fn between(&mut self, lower: Bdd, upper: Bdd) -> Option<Cover> {
        if lower == Bdd::FALSE {
            return Some(Cover { products: Vec::new(), function: Bdd::FALSE });
        }
        if upper == Bdd::TRUE {
            return Some(Cover { products: vec![Product::new()], function: Bdd::TRUE });
        }
        if let Some(cover) = self.known.get(&[lower, upper]) {
            return Some(cover.clone());
        }
        let variable = self.bdds.root(lower).variable.min(self.bdds.root(upper).variable);
        let [[lower_yes, lower_no], [upper_yes, upper_no]] =
            [lower, upper].map(|each| self.cofactors(each, variable));
        let (only_yes, only_no) = (self.without(lower_yes, upper_no)?, self.without(lower_no, upper_yes)?);
        let (yes, no) = (self.between(only_yes, upper_yes)?, self.between(only_no, upper_no)?);
        let (rest_yes, rest_no) =
            (self.without(lower_yes, yes.function)?, self.without(lower_no, no.function)?);
        let (rest, either) = (self.bdds.or(rest_yes, rest_no)?, self.bdds.and(upper_yes, upper_no)?);
        let Cover { mut products, function: of_rest } = self.between(rest, either)?;

        for (cover, value) in [(&yes, true), (&no, false)] {
            products
                .extend(cover.products.iter().map(|product| [&product[..], &[(variable, value)]].concat()));
        }
        if products.len() > self.limit {
            return None;
        }
        let tested = self.bdds.variable(variable);
        let of_cases = self.bdds.if_then_else(tested, yes.function, no.function)?;
        let cover = Cover { products, function: self.bdds.or(of_cases, of_rest)? };
        self.known.insert([lower, upper], cover.clone());
        Some(cover)
    }

    /// The function if the variable is true, and if it is false.
    fn cofactors(&self, function: Bdd, variable: Variable) -> [Bdd; 2] {
        let node = self.bdds.root(function);
        if node.variable == variable { [node.yes, node.no] } else { [function; 2] }
    }

    fn without(&mut self, function: Bdd, excluded: Bdd) -> Option<Bdd> {
        self.bdds.if_then_else(excluded, Bdd::FALSE, function)
    }
}
