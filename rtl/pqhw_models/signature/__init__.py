"""What the operations of every signature scheme share."""
