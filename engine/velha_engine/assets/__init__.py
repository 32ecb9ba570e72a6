"""What the engine ships with: which network, book and proofs serve which board."""
