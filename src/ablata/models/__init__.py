"""The one gateway to language models, and the embedder."""
