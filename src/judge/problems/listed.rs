//! An entry of the catalogue as a problem.

use crate::families::Random;
use crate::judge::shape::{Case, MapOptions, Shape};
use crate::report::{Failure, MarkedReport, Report};

use super::definition::{Definition, Info, Input, Mistake, Statement};
use super::entry::{Entry, Finds, Solve};
use super::search::{Search, orders};
use super::{features, wrong_searches};

/// What programs print when their search finds no way, though the statement promises one.
const WITHOUT_A_WAY: [&str; 5] = ["-1", "0", "1", "None", ""];

pub(crate) struct Listed {
    entry: &'static Entry,
    shape: Shape,
}

impl Listed {
    pub(crate) fn new(entry: &'static Entry) -> Self {
        Self { entry, shape: Shape::listed(entry.shape, entry.guarantee) }
    }
}

impl Entry {
    pub(super) fn answer(&self, case: &Case) -> String {
        (self.solve)(case, self.search)
    }
}

impl Definition for Listed {
    fn info(&self) -> Info {
        let &Entry { number, name, summary, limits, .. } = self.entry;
        Info { number: Some(number), name, summary, limits }
    }

    fn statement(&self) -> Option<Statement> {
        Some(self.entry.statement)
    }

    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn answer(&self, input: &[Case]) -> Result<String, Failure> {
        Ok(input.iter().map(|case| self.entry.answer(case)).collect())
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let entry = self.entry;
        let own = entry.mistakes.iter();
        let own = own.map(|it| (it.code, it.description, std::slice::from_ref(&it.solve)));
        let mut mistakes = Mistake::variants(own, Solve::outputs);
        for wrong in wrong_searches::all(entry.search, entry.finds != Finds::Regions) {
            let (code, description) = (wrong.code, wrong.description);
            let predict = Box::new(move |input: &[Case]| {
                let output: String =
                    input.iter().map(|it| (entry.solve)(it, wrong.search())).collect();
                if entry.finds == Finds::PromisedWay && output == "-1\n" {
                    return WITHOUT_A_WAY.map(String::from).into();
                }
                vec![output]
            });
            mistakes.push(Mistake { code, description, predict });
        }
        mistakes
    }

    fn reports(&self, input: &[Case], name: &str) -> Result<Vec<Box<dyn Report>>, Failure> {
        let report = |(index, case)| -> Box<dyn Report> {
            let drawing = (self.entry.draw)(case);
            Box::new(MarkedReport::new(name, index, input.len(), drawing.summary, drawing.grid))
        };
        Ok(input.iter().enumerate().map(report).collect())
    }

    fn extremes(&self) -> Vec<(&'static str, Input)> {
        let own = (self.entry.extremes)().into_iter().map(|(name, case)| (name, vec![case]));
        own.chain(self.shape.designed()).collect()
    }

    fn random(&self, options: MapOptions, longest: usize, random: &mut Random) -> Option<Input> {
        let mut input = self.shape.random(options, longest, random)?;
        for case in &mut input {
            let mut varied = case.clone();
            (self.entry.vary)(&mut varied, random);
            if varied != *case && options.style.is_none() && self.shape.allows(&varied) {
                *case = varied;
            }
        }
        Some(input)
    }

    fn passes(&self, case: &Case) -> usize {
        (self.entry.passes)(case)
    }

    fn case_features(&self, case: &Case) -> Vec<String> {
        features::of_grids(&self.shape, case, &self.entry.answer(case))
    }
}

impl Solve {
    fn outputs(self, cases: &[Case]) -> Vec<String> {
        match self {
            Self::Alone(solve) => vec![cases.iter().map(solve).collect()],
            Self::Partly(solve) => Vec::from_iter(cases.iter().map(solve).collect::<Option<_>>()),
            Self::After(solve) => {
                vec![(0..cases.len()).map(|index| solve(&cases[index], &cases[..index])).collect()]
            }
            Self::ByOrder(solve) => {
                let output = |moves: [_; 4]| -> String {
                    cases.iter().map(|case| solve(case, Search::by(&moves))).collect()
                };
                orders().map(output).collect()
            }
        }
    }
}
