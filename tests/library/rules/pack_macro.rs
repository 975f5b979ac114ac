//! `impl_pack!`, on each kind of type.

use grundy::{Pack, impl_pack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Left = 300,
    Right = -1,
}

impl_pack!(
    enum Side {
        Left,
        Right,
    }
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Long(u8, u16, u8, bool, Side, [u8; 2], u8);

impl_pack!(Long(u8, u16, u8, bool, Side, [u8; 2], u8,));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pass;

impl_pack!(Pass);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Named<T> {
    bytes: T,
    pass: Pass,
    long: Long,
    last: Option<Side>,
}

impl_pack!(Named<u8> { long: Long, bytes: u8, pass: Pass, last: Option<Side> });

#[test]
fn fields_pack_in_the_order_of_the_list() {
    let long = Long(1, 0x0302, 4, true, Side::Right, [5, 6], 7);
    let value = Named { bytes: 8, pass: Pass, long, last: Some(Side::Left) };
    assert_eq!(bytemuck::bytes_of(&value.pack()), [1, 2, 3, 4, 1, 1, 5, 6, 7, 8, 1, 0]);
    assert_eq!(Named::unpack(value.pack()), Some(value));
}

#[test]
fn bytes_of_no_value_are_refused() {
    assert_eq!([0, 1, 2].map(Side::unpack), [Some(Side::Left), Some(Side::Right), None]);
    assert_eq!(Long::unpack(bytemuck::cast([0u8, 0, 0, 0, 0, 2, 0, 0, 0])), None);
}
