"""All of a study's runs: dispatching them, recording them, and which of them still stand."""
