//! A misère quotient as algebra writes it: generators, relations, and a name for each element.

use grundy::misere::{Element, Quotient};
use std::collections::{BTreeMap, BTreeSet};

/// The generators that are multiplied, in rising order.
type Word = Vec<usize>;

pub struct Presentation {
    /// Each one's name, and the first heap that has it.
    pub generators: Vec<(String, u64)>,
    /// Each element and its name, the shortest names first.
    pub elements: Vec<(Element, String)>,
    /// Each product that has a shorter name, though none of its factors has; and that name.
    pub relations: Vec<[String; 2]>,
}

impl Presentation {
    /// `heaps` has the element of each heap from 0, and those must generate the quotient.
    pub fn new(quotient: Quotient<'_>, heaps: &[Element]) -> Self {
        let (mut generators, mut generated) = (Vec::new(), BTreeSet::from([Element::IDENTITY]));
        for (heap, &element) in (0..).zip(heaps) {
            if !generated.contains(&element) {
                generators.push((element, heap));
                let mut unseen = Vec::from_iter(generated.iter().copied());
                while let Some(product) = unseen.pop().map(|it| quotient.product(it, element)) {
                    unseen.extend(generated.insert(product).then_some(product));
                }
            }
        }

        let (mut words, mut relations) = (vec![(Element::IDENTITY, Word::new())], Vec::new());
        let (mut names, mut least) =
            (BTreeMap::from([(Element::IDENTITY, name(&[]))]), BTreeSet::from([Word::new()]));
        let mut next = 0;
        while let Some((element, word)) = words.get(next).cloned() {
            for (letter, &(generator, _)) in
                generators.iter().enumerate().skip(word.last().copied().unwrap_or(0))
            {
                let (longer, product) =
                    ([&word[..], &[letter]].concat(), quotient.product(element, generator));
                let factor =
                    |left_out: usize| [&longer[..left_out], &longer[left_out + 1..]].concat();
                if !(0..longer.len()).all(|left_out| least.contains(&factor(left_out))) {
                    continue;
                } else if let Some(shorter) = names.get(&product) {
                    relations.push([name(&longer), shorter.clone()]);
                } else {
                    names.insert(product, name(&longer));
                    least.insert(longer.clone());
                    words.push((product, longer));
                }
            }
            next += 1;
        }
        Self {
            generators: generators
                .iter()
                .enumerate()
                .map(|(letter, it)| (name(&[letter]), it.1))
                .collect(),
            elements: words.into_iter().map(|(element, word)| (element, name(&word))).collect(),
            relations,
        }
    }
}

/// Such as `ab^2`. After `z` come `a'` and so on.
fn name(word: &[usize]) -> String {
    let power = |run: &[usize]| {
        let letter = char::from(b'a' + (run[0] % 26) as u8);
        let exponent = if run.len() > 1 { format!("^{}", run.len()) } else { String::new() };
        format!("{letter}{}{exponent}", "'".repeat(run[0] / 26))
    };
    if word.is_empty() { "1".into() } else { word.chunk_by(usize::eq).map(power).collect() }
}
