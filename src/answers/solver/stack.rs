//! The search's explicit stack: packed values in lent bytes.

use crate::rules::Error;
use crate::rules::memory::pack::{self, Pack};

pub(super) struct Stack<'m> {
    pub bytes: &'m mut [u8],
    pub len: usize,
}

impl Stack<'_> {
    #[inline]
    pub fn free(&self) -> usize {
        self.bytes.len().wrapping_sub(self.len)
    }

    /// Makes the stack `count` bytes longer, and returns those.
    #[inline]
    pub fn grow(&mut self, count: usize) -> Result<&mut [u8], Error> {
        let added = self
            .bytes
            .get_mut(self.len..)
            .and_then(|free| free.get_mut(..count))
            .ok_or(Error::StackFull)?;
        self.len += count;
        Ok(added)
    }

    #[inline]
    pub fn push<T: Pack>(&mut self, value: T) -> Result<(), Error> {
        pack::write(self.grow(pack::size::<T>())?, value).ok_or(Error::StackFull)
    }

    #[inline]
    pub fn pop<T: Pack>(&mut self) -> Result<T, Error> {
        self.len = self.len.wrapping_sub(pack::size::<T>());
        self.get(self.len)
    }

    #[inline]
    pub fn get<T: Pack>(&self, offset: usize) -> Result<T, Error> {
        let bytes = self.bytes.get(offset..).and_then(|rest| rest.get(..pack::size::<T>()));
        bytes.and_then(pack::read).ok_or(Error::LossyPacking)
    }

    /// The last `count` bytes.
    #[inline]
    pub fn top(&mut self, count: usize) -> &mut [u8] {
        self.bytes.get_mut(self.len.wrapping_sub(count)..self.len).unwrap_or_default()
    }
}
