//! The two pages of flash that hold the saves, as the `NorFlash` that the library's store takes.
//!
//! The board's crates have no flash driver for the v1's chip, so this one sets the registers. The
//! v2's are the same.

use crate::PAGE_BYTES;
use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};
use microbit::pac::NVMC;

pub const BYTES: usize = 2 * PAGE_BYTES;

unsafe extern "C" {
    /// Placed by `memory.x`.
    static SAVES_END: u8;
}

pub struct Flash(pub NVMC);

impl Flash {
    fn address(offset: u32) -> usize {
        (&raw const SAVES_END).addr() - BYTES + offset as usize
    }

    fn wait(&self) {
        while self.0.ready.read().ready().is_busy() {}
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        for (byte, address) in bytes.iter_mut().zip(Self::address(offset)..) {
            // SAFETY: the byte lies in the pages, which can always be read.
            *byte = unsafe { (address as *const u8).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        BYTES
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = PAGE_BYTES;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        self.0.config.write(|config| config.wen().een());
        for page in (Self::address(from)..Self::address(to)).step_by(PAGE_BYTES) {
            // SAFETY: the page holds nothing but saves.
            self.0.erasepage().write(|address| unsafe { address.bits(page as u32) });
            self.wait();
        }
        self.0.config.write(|config| config.wen().ren());
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        self.0.config.write(|config| config.wen().wen());
        let first = Self::address(offset) as *mut u32;
        for (index, &word) in bytes.as_chunks().0.iter().enumerate() {
            // SAFETY: the word is aligned and lies in the pages, which are open to writes.
            unsafe { first.add(index).write_volatile(u32::from_ne_bytes(word)) };
            self.wait();
        }
        self.0.config.write(|config| config.wen().ren());
        Ok(())
    }
}
