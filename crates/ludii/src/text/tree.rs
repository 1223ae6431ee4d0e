//! Reads an expression that this crate has built, to lay it out or to expand its defines.

use std::fmt;

#[derive(Clone)]
pub enum Tree {
    Word(String),
    /// `opening` is a bracket, with the name of the argument before it if it has one, as in `if:(`.
    Group {
        opening: String,
        children: Vec<Tree>,
    },
}

impl Tree {
    /// The text must be one balanced expression.
    pub fn parse(text: &str) -> Self {
        let mut open = vec![(String::new(), Vec::new())];
        let (mut word, mut is_in_string) = (String::new(), false);
        for character in text.chars().chain([' ']) {
            is_in_string ^= character == '"';
            if is_in_string || !" (){}".contains(character) {
                word.push(character);
                continue;
            }
            let finished = std::mem::take(&mut word);
            if matches!(character, '(' | '{') {
                open.push((format!("{finished}{character}"), Vec::new()));
                continue;
            }
            let mut finish = |tree| open.last_mut().expect("brackets are balanced").1.push(tree);
            if !finished.is_empty() {
                finish(Self::Word(finished));
            }
            if character != ' ' {
                let (opening, children) = open.pop().expect("brackets are balanced");
                open.last_mut().expect("brackets are balanced").1.push(Self::Group { opening, children });
            }
        }
        open.swap_remove(0).1.swap_remove(0)
    }

    /// The name of the ludeme or the define that it calls, or nothing.
    pub fn head(&self) -> &str {
        match (self.closing(), self.children().first()) {
            (')', Some(Self::Word(head))) => head,
            _ => "",
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Word(_) => &[],
            Self::Group { children, .. } => children,
        }
    }

    pub fn closing(&self) -> char {
        if matches!(self, Self::Group { opening, .. } if opening.ends_with('{')) { '}' } else { ')' }
    }

    /// The length of its text on one line.
    pub fn length(&self) -> usize {
        match self {
            Self::Word(word) => word.len(),
            Self::Group { opening, children } => {
                opening.len() + children.iter().map(|child| child.length() + 1).sum::<usize>()
            }
        }
    }

    /// The same expression as a named argument, such as `at:`.
    pub fn labelled(mut self, label: &str) -> Self {
        let (Self::Word(text) | Self::Group { opening: text, .. }) = &mut self;
        text.insert_str(0, label);
        self
    }

    /// The expression with those words replaced for which there is another.
    pub fn with_words(&self, replacement: &mut impl FnMut(&str) -> Option<Self>) -> Self {
        match self {
            Self::Word(word) => replacement(word).unwrap_or_else(|| self.clone()),
            Self::Group { opening, children } => Self::Group {
                opening: opening.clone(),
                children: children.iter().map(|child| child.with_words(replacement)).collect(),
            },
        }
    }

    /// The body of a define, with its parameters `#1`, `#2` and so on replaced.
    pub fn with_arguments(&self, arguments: &[Self]) -> Self {
        self.with_words(&mut |word| {
            let (label, number) = word.split_once('#')?;
            Some(arguments.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.clone().labelled(label))
        })
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Group { opening, children } => {
                f.write_str(opening)?;
                for (index, child) in children.iter().enumerate() {
                    write!(f, "{}{child}", if index == 0 { "" } else { " " })?;
                }
                write!(f, "{}", self.closing())
            }
        }
    }
}
