//! The UART, at 115200 baud.
//!
//! The v2's driver in the board's crates cannot tell whether a byte is waiting, and neither
//! board's takes a pin that is pulled up. So this one sets the registers, which both chips have.

#[cfg(not(v2))]
pub use microbit::hal::uart::Pins;
#[cfg(v2)]
pub use microbit::hal::uarte::Pins;
use microbit::pac::UART0;

pub struct Serial(UART0);

impl Serial {
    /// The baud rate is exact enough only once the crystal runs.
    pub fn new(uart: UART0, pins: Pins) -> Self {
        // On batteries nothing drives this pin, and if it floated, noise would press keys.
        let (receive, send) = (pins.rxd.into_pullup_input(), pins.txd);
        #[cfg(not(v2))]
        let (receive_from, send_to) = (&uart.pselrxd, &uart.pseltxd);
        #[cfg(v2)]
        let (receive_from, send_to) = (&uart.psel.rxd, &uart.psel.txd);
        // SAFETY: the pins are ours, and 1 is what starts a task.
        unsafe {
            receive_from.write(|pin| pin.bits(receive.psel_bits()));
            send_to.write(|pin| pin.bits(send.psel_bits()));
            uart.baudrate.write(|rate| rate.baudrate().baud115200());
            uart.enable.write(|uart| uart.enable().enabled());
            uart.tasks_starttx.write(|task| task.bits(1));
            uart.tasks_startrx.write(|task| task.bits(1));
        }
        Self(uart)
    }

    pub fn send(&mut self, byte: u8) {
        self.0.events_txdrdy.reset();
        // SAFETY: the last byte has gone, and any byte may be sent.
        self.0.txd.write(|data| unsafe { data.bits(byte.into()) });
        while self.0.events_txdrdy.read().bits() == 0 {}
    }

    /// A byte, if one is waiting.
    pub fn receive(&mut self) -> Option<u8> {
        (self.0.events_rxdrdy.read().bits() != 0).then(|| {
            // Reading the byte raises the event again if there is another, so clear it first.
            self.0.events_rxdrdy.reset();
            self.0.rxd.read().bits() as u8
        })
    }
}
