use std::process::ExitCode;

/// How a run ended, from best to worst. Over several files, the worst counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    Undecided,
    Finding,
    Failed,
}

impl Status {
    /// In the order of their codes.
    pub const ALL: [Self; 4] = [Self::Done, Self::Finding, Self::Failed, Self::Undecided];

    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Finding => 1,
            Self::Failed => 2,
            Self::Undecided => 3,
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Finding => "a finding, from check, route, judge or validate",
            Self::Failed => "bad usage or unreadable input",
            Self::Undecided => {
                "not proven: something about the game is open, or a search reached its limit"
            }
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}
