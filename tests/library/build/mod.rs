//! The table builder, `check`, and the finding of quotients.

mod check;
mod quotient;
pub mod table;
mod table_advice;
mod table_audit;
mod table_limits;
mod table_witnesses;
