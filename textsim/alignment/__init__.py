"""What two texts share: passages, chains of sentences and quotations."""
