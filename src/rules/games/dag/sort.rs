//! A sort that is small in flash. The one in `core` takes some kilobytes for each type.

/// The front of the slice is a heap, whose largest item goes to the back in each round.
pub(super) fn heapsort<T: Ord>(items: &mut [T]) {
    let length = items.len();
    for round in (0..length + length / 2).rev() {
        // The first rounds build the heap.
        let mut parent = round.checked_sub(length).unwrap_or_else(|| {
            items.swap(0, round);
            0
        });
        let heap = &mut items[..round.min(length)];
        while let Some(first) = heap.get(2 * parent + 1) {
            let is_second_larger = heap.get(2 * parent + 2).is_some_and(|second| second > first);
            let child = 2 * parent + 1 + usize::from(is_second_larger);
            if heap[parent] >= heap[child] {
                break;
            }
            heap.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_short_list_is_sorted() {
        for (length, code) in
            (0..=6).flat_map(|length| (0..4096u32).map(move |code| (length, code)))
        {
            let mut expected: [u32; 6] = core::array::from_fn(|place| code >> (2 * place) & 3);
            let mut found = expected;
            expected[..length].sort_unstable();
            super::heapsort(&mut found[..length]);
            assert_eq!(found, expected);
        }
    }
}
