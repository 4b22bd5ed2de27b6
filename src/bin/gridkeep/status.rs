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

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::Finding => 1,
            Status::Failed => 2,
            Status::Undecided => 3,
        })
    }
}
