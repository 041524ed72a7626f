"""Orders, approvals and bookings as they are stored, and the rules for them."""
