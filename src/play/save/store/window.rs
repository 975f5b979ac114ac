//! A buffer over the flash, which is filled in few reads and checked against a second reading.

use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;

const LONGEST_WORD: usize = 64;
/// The longest save, 262 bytes, in whole words of any size up to [`LONGEST_WORD`].
const BUFFER_BYTES: usize = 320;
/// Enough for two good reads in a row, wherever two bad ones fall.
const READ_TRIES: usize = 6;

/// The fewest bytes that can be both read and written, and that hold a save's length.
pub const fn word_bytes<F: NorFlash>() -> usize {
    const {
        let mut bytes = F::WRITE_SIZE;
        while bytes < 4 || bytes % F::READ_SIZE != 0 {
            bytes += F::WRITE_SIZE;
        }
        assert!(bytes <= LONGEST_WORD, "a store reads and writes words of at most 64 bytes");
        bytes
    }
}

/// Some drivers read and write only buffers that are aligned.
#[repr(align(4))]
pub struct Buffer([u8; BUFFER_BYTES]);

impl Buffer {
    pub const EMPTY: Self = Self([0; _]);
}

/// Shows one half of the pages at a time.
pub struct Window<'a, F> {
    flash: &'a mut F,
    buffer: &'a mut Buffer,
    /// The addresses whose bytes are in the buffer.
    held: Range<u32>,
    /// Where the half ends.
    end: u32,
    /// The fingerprint of an erased word, if one could be read.
    erased: Option<u32>,
    /// Set by every read that succeeds.
    pub has_read: bool,
}

impl<'a, F: NorFlash> Window<'a, F> {
    const WORD: usize = word_bytes::<F>();
    const MOST_HELD: usize = BUFFER_BYTES - BUFFER_BYTES % Self::WORD;

    pub fn new(flash: &'a mut F, buffer: &'a mut Buffer) -> Self {
        Self { flash, buffer, held: 0..0, end: 0, erased: None, has_read: false }
    }

    /// Turns to the half that ends here, and learns from its last word how erased flash reads.
    #[inline(never)]
    pub fn enter_half(&mut self, end: u32) {
        (self.end, self.held) = (end, 0..0);
        self.erased = self.word_fingerprint(end - Self::WORD as u32);
    }

    /// The bytes from `address` to the end of the half.
    pub fn bytes_left(&self, address: u32) -> u32 {
        self.end.saturating_sub(address)
    }

    /// These whole words, unless they pass the end of the half or cannot be read.
    #[inline(never)]
    pub fn get(&mut self, address: u32, bytes: usize) -> Option<&[u8]> {
        let left = self.bytes_left(address);
        if bytes as u32 > left {
            return None;
        }
        if address < self.held.start || address + bytes as u32 > self.held.end {
            // An unreadable word further on must not hide these.
            let most = left.min(Self::MOST_HELD as u32) as usize;
            self.fill(address, most).or_else(|| self.fill(address, bytes))?;
        }
        self.buffer.0.get((address - self.held.start) as usize..)?.get(..bytes)
    }

    pub fn is_erased(&mut self, address: u32) -> bool {
        self.erased.is_some() && self.word_fingerprint(address) == self.erased
    }

    pub fn erase(&mut self, pages: Range<u32>) -> Result<(), F::Error> {
        self.held = 0..0;
        self.flash.erase(pages.start, pages.end)
    }

    /// Writes whole words, which are 0xFF but for what `compose` sets.
    pub fn write(
        &mut self,
        address: u32,
        bytes: usize,
        compose: impl FnOnce(&mut [u8]),
    ) -> Result<(), F::Error> {
        self.held = 0..0;
        let padded = &mut self.buffer.0[..bytes];
        padded.fill(0xFF);
        compose(padded);
        self.flash.write(address, padded)
    }

    #[inline(never)]
    fn word_fingerprint(&mut self, address: u32) -> Option<u32> {
        self.get(address, Self::WORD).map(fingerprint)
    }

    /// Reads until two reads in a row agree. A CRC is not enough: it shows that a save is there,
    /// but not that none is.
    ///
    /// Bits whose write was cut may never settle, so the last try stands.
    #[inline(never)]
    fn fill(&mut self, address: u32, bytes: usize) -> Option<()> {
        self.held = 0..0;
        let buffer = self.buffer.0.get_mut(..bytes)?;
        let mut reading = None;
        for _ in 0..READ_TRIES {
            let previous = reading;
            reading = self.flash.read(address, buffer).ok().map(|()| fingerprint(buffer));
            if reading.is_some() && reading == previous {
                break;
            }
        }
        reading?;
        (self.held, self.has_read) = (address..address + bytes as u32, true);
        Some(())
    }
}

/// FNV-1a. It spares a second buffer, and is much faster than a CRC with no table.
#[inline(never)]
fn fingerprint(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
