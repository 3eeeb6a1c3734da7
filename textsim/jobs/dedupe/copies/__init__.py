"""What `dedupe` removes by default: the same wording, or a long text that was reposted."""
