//! Resolves each section of a file against its ancestors, in the file and among the built-in variants.

use zrf_base::diagnostic::{Error, Result, did_you_mean, shortened};

use super::{
    built_in,
    ini::{Section, Token},
    settings::Settings,
};

/// A section with all that it inherits.
pub(super) struct Variant {
    pub name: Token,
    pub settings: Result<Settings>,
    /// As in [`Entry::content`](crate::formats::Entry::content): the built-in ancestor's name, and then the options of
    /// each section from there down.
    pub content: String,
}

/// What the next section of a file can inherit from.
struct Parents {
    defaults: Settings,
    built_in: Vec<Section>,
    earlier: Vec<Variant>,
}

/// One variant for each section.
pub(super) fn resolve(sections: &[Section]) -> Result<Vec<Variant>> {
    let mut defaults = Settings::default();
    built_in::defaults()?.iter().try_for_each(|section| defaults.apply(section))?;
    let mut parents = Parents { defaults, built_in: built_in::variants()?, earlier: Vec::new() };
    for section in sections {
        let settings = parents.check_name(&section.name).and_then(|()| parents.settings_of(section));
        let mut content = section.parent.as_ref().map(|name| parents.content_of(name)).unwrap_or_default();
        content.extend(
            section.assignments.iter().map(|line| format!("{}={}\n", line.key.text, line.value.text)),
        );
        parents.earlier.push(Variant { name: section.name.clone(), settings, content });
    }
    Ok(parents.earlier)
}

impl Parents {
    fn find_built_in(&self, name: &Token) -> Option<&Section> {
        self.built_in.iter().find(|section| section.name.text == name.text)
    }

    fn find_earlier(&self, name: &Token) -> Option<&Variant> {
        self.earlier.iter().find(|variant| variant.name.text == name.text)
    }

    /// A built-in variant is resolved only when a section asks for it.
    fn settings_of(&self, section: &Section) -> Result<Settings> {
        let mut settings = match &section.parent {
            None => self.defaults.clone(),
            Some(name) => match (self.find_built_in(name), self.find_earlier(name)) {
                (Some(parent), _) => self.settings_of(parent)?,
                (None, Some(parent)) => parent.settings.clone()?,
                (None, None) => return Err(self.unknown_parent(name)),
            },
        };
        settings.apply(section)?;
        Ok(settings)
    }

    fn content_of(&self, name: &Token) -> String {
        if self.find_built_in(name).is_some() {
            format!("[{}]\n", name.text)
        } else {
            self.find_earlier(name).map(|parent| parent.content.clone()).unwrap_or_default()
        }
    }

    fn check_name(&self, name: &Token) -> Result<()> {
        let (holder, hint) = if self.find_built_in(name).is_some() {
            (
                "a built-in variant",
                format!("give it another name; `[mine:{}]` inherits from that one", name.text),
            )
        } else if self.find_earlier(name).is_some() {
            ("an earlier section", "give it another name".into())
        } else {
            return Ok(());
        };
        let message = format!(
            "Fairy-Stockfish ignores this section, since {holder} is called `{}`",
            shortened(&name.text)
        );
        Err(name.error(message).advice(hint))
    }

    fn unknown_parent(&self, parent: &Token) -> Error {
        let built_in = || self.built_in.iter().map(|section| section.name.text.as_str());
        let earlier = self.earlier.iter().map(|variant| variant.name.text.as_str());
        let help = did_you_mean(&parent.text, built_in().chain(earlier)).unwrap_or_else(|| {
            let mut names: Vec<_> = built_in().collect();
            names.sort_unstable();
            format!("a parent must come earlier in the file, or be one of {}", names.join(", "))
        });
        parent
            .error(format!("there is no variant `{}` to inherit from", shortened(&parent.text)))
            .advice(help)
    }
}
