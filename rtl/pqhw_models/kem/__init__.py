"""What the operations of every key encapsulation mechanism share."""
