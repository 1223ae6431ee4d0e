use sha2::{Digest, Sha256};

/// Enough to tell files apart, and short enough for a line of a header.
const CHECKSUM_BYTES: usize = 12;

/// The start of the SHA-256, in hexadecimal. Users' files hold these, so it must never change.
pub fn checksum(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..CHECKSUM_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}
