"""The four phases of a study, their contracts, and the validator that signs them."""
