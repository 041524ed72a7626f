"""What is stored of venues and bookings, and the rules for reading and writing it."""
