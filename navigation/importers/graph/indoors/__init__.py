"""The ways inside a building: through doors, across rooms and between floors."""
