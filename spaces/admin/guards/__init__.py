"""What stands between any admin form and the database: no lost update, no double submit, no likely slip."""
