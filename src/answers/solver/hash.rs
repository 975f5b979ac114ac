//! The hashes that pick a key's home in the cache.

/// Defines a multiplicative hash that takes a key a word at a time. Its high bits are the best.
macro_rules! hash {
    ($name:ident, $word:ty) => {
        #[inline]
        pub(super) fn $name(key: &[u8]) -> $word {
            const MULTIPLIER: $word = 0x9E37_79B9_7F4A_7C15_u64 as $word;
            let mix = |hash: $word, word: $word| {
                (hash.rotate_left(<$word>::BITS / 2 - 3) ^ word).wrapping_mul(MULTIPLIER)
            };
            let (words, tail) = key.as_chunks();
            let hash = words.iter().fold(0, |hash, word| mix(hash, <$word>::from_le_bytes(*word)));
            mix(hash, tail.iter().fold(0, |word, &byte| word << 8 | <$word>::from(byte)))
        }
    };
}

hash!(hash_32, u32);
hash!(hash_64, u64);
