"""Measures of content that know what words mean. Each loads its resource on first use."""
