//! A simulated NOR flash that can lose power in any write or erase, spoil any read, and erase too
//! little. It panics at a call which a real one forbids.

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use std::ops::Range;

/// The store gets the middle two, and must leave the others alone.
const PAGES: usize = 4;
const FAILED: NorFlashErrorKind = NorFlashErrorKind::Other;

/// What a loss of power leaves of the word that it hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tear {
    Untouched,
    Finished,
    /// Each bit is the old one or the new one, here and in the rest of the call's words.
    Mixed,
    /// Error correction finds it broken, and reading it fails until it is erased.
    Unreadable,
    /// It looks as it did, but spoils what is written to it before the next erase.
    Weak,
}

pub const TEARS: [Tear; 5] =
    [Tear::Untouched, Tear::Finished, Tear::Mixed, Tear::Unreadable, Tear::Weak];

/// What becomes of a read of sound flash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Glitch {
    /// It gives an error, and spoils the buffer.
    Fails,
    Noise,
    FlippedBit,
    LooksErased,
    /// It leaves the buffer as it was.
    Skipped,
}

pub const GLITCHES: [Glitch; 5] =
    [Glitch::Fails, Glitch::Noise, Glitch::FlippedBit, Glitch::LooksErased, Glitch::Skipped];

/// How erased words read.
#[derive(Clone, Copy, PartialEq)]
pub enum Blank {
    Alike,
    Scrambled,
    Unreadable,
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Erased,
    Written,
    Unreadable,
    Weak,
}

#[derive(Clone)]
pub struct Flash<const READ: usize, const WRITE: usize, const PAGE: usize> {
    pub bytes: Vec<u8>,
    words: Vec<Word>,
    erased: [u8; 2],
    /// The power fails after this many more words have been written or erased.
    cut: Option<(usize, Tear)>,
    pub is_off: bool,
    /// Writes succeed, and change nothing.
    pub is_locked: bool,
    pub blank: Blank,
    /// The reads that go wrong, numbered as `reads` counts them.
    pub glitches: Vec<(Range<usize>, Glitch)>,
    /// Every read that touches these bytes fails.
    pub hidden: Range<usize>,
    /// An erase succeeds, and reaches only these bytes of each page.
    pub erase_reaches: Range<usize>,
    pub reads: usize,
    pub bytes_read: usize,
    pub writes: usize,
    pub erased_pages: usize,
    noise: SplitMix64,
}

impl<const READ: usize, const WRITE: usize, const PAGE: usize> Flash<READ, WRITE, PAGE> {
    pub const RANGE: Range<u32> = PAGE as u32..3 * PAGE as u32;

    /// A flash whose erased bytes read as this pair, again and again.
    pub fn new(erased: [u8; 2]) -> Self {
        Self {
            bytes: erased.repeat(PAGES * PAGE / 2),
            words: vec![Word::Erased; PAGES * PAGE / WRITE],
            erased,
            cut: None,
            is_off: false,
            is_locked: false,
            blank: Blank::Alike,
            glitches: Vec::new(),
            hidden: 0..0,
            erase_reaches: 0..PAGE,
            reads: 0,
            bytes_read: 0,
            writes: 0,
            erased_pages: 0,
            noise: SplitMix64::seed_from_u64(WRITE as u64),
        }
    }

    pub fn cut_after(&mut self, words: usize, tear: Tear) {
        self.cut = Some((words, tear));
    }

    pub fn switch_on(&mut self) {
        (self.cut, self.is_off) = (None, false);
    }

    /// Sets the bytes from `offset` on, a word at a time.
    fn change(&mut self, offset: usize, new: &[u8], state: Word) -> Result<(), NorFlashErrorKind> {
        assert!(PAGE <= offset && offset + new.len() <= 3 * PAGE, "outside the store's range");
        if self.is_off {
            return Err(FAILED);
        }
        for (word, new) in (offset / WRITE..).zip(new.chunks(WRITE)) {
            let was = self.words[word];
            let is_spoilt = state == Word::Written && was == Word::Weak;
            assert!(state == Word::Erased || was == Word::Erased || is_spoilt, "written twice");
            let tear = match &mut self.cut {
                Some((0, tear)) => {
                    self.is_off = true;
                    *tear
                }
                Some((words, _)) => {
                    *words -= 1;
                    Tear::Finished
                }
                None => Tear::Finished,
            };
            let old = &mut self.bytes[word * WRITE..][..WRITE];
            match tear {
                Tear::Untouched => {}
                Tear::Finished => {
                    old.copy_from_slice(new);
                    old[0] ^= u8::from(is_spoilt) << 4;
                    self.words[word] = state;
                }
                Tear::Mixed => {
                    for (old, new) in old.iter_mut().zip(new) {
                        *old ^= (*old ^ new) & self.noise.next_u32() as u8;
                    }
                    self.words[word] = Word::Weak;
                    continue;
                }
                Tear::Unreadable => self.words[word] = Word::Unreadable,
                Tear::Weak if was == Word::Unreadable => {}
                Tear::Weak => self.words[word] = Word::Weak,
            }
            if self.is_off {
                // Any word of the call may hold anything now, even one that reads as erased.
                let touched = &mut self.words[offset / WRITE..word];
                touched.iter_mut().for_each(|word| *word = Word::Weak);
                break;
            }
        }
        if self.is_off { Err(FAILED) } else { Ok(()) }
    }
}

impl<const R: usize, const W: usize, const P: usize> ErrorType for Flash<R, W, P> {
    type Error = NorFlashErrorKind;
}

impl<const R: usize, const W: usize, const P: usize> ReadNorFlash for Flash<R, W, P> {
    const READ_SIZE: usize = R;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len()).unwrap();
        let (from, to) = (offset as usize, offset as usize + bytes.len());
        assert!(P <= from && to <= 3 * P && bytes.as_ptr().addr().is_multiple_of(4));
        let glitch = self.glitches.iter().find(|it| it.0.contains(&self.reads)).map(|it| it.1);
        self.reads += 1;
        self.bytes_read += bytes.len();
        let words = &self.words[from / W..to.div_ceil(W)];
        if self.is_off
            || glitch == Some(Glitch::Fails)
            || from < self.hidden.end && self.hidden.start < to
            || words.contains(&Word::Unreadable)
            || self.blank == Blank::Unreadable && words.contains(&Word::Erased)
        {
            bytes.fill(0xA5);
            return Err(FAILED);
        }
        if glitch != Some(Glitch::Skipped) {
            bytes.copy_from_slice(&self.bytes[from..to]);
        }
        if self.blank == Blank::Scrambled {
            for (byte, at) in bytes.iter_mut().zip(from..) {
                if self.words[at / W] == Word::Erased {
                    *byte = SplitMix64::seed_from_u64(at as u64).next_u32() as u8;
                }
            }
        }
        match glitch {
            Some(Glitch::Noise) => self.noise.fill_bytes(bytes),
            Some(Glitch::FlippedBit) => bytes[self.noise.next_u32() as usize % (to - from)] ^= 1,
            Some(Glitch::LooksErased) => {
                bytes.iter_mut().zip(from..).for_each(|(byte, at)| *byte = self.erased[at % 2]);
            }
            _ => {}
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const R: usize, const W: usize, const P: usize> NorFlash for Flash<R, W, P> {
    const WRITE_SIZE: usize = W;
    const ERASE_SIZE: usize = P;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to).unwrap();
        self.erased_pages += (to - from) as usize / P;
        let erased = self.erased.repeat(self.erase_reaches.len() / 2);
        if erased.len() == P {
            // In one change, so that a cut can spoil all of the pages.
            return self.change(
                from as usize,
                &erased.repeat((to - from) as usize / P),
                Word::Erased,
            );
        }
        (from as usize..to as usize).step_by(P).try_for_each(|page| {
            self.change(page + self.erase_reaches.start, &erased, Word::Erased)
        })
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len()).unwrap();
        self.writes += 1;
        if self.is_locked { Ok(()) } else { self.change(offset as usize, bytes, Word::Written) }
    }
}
