"""Operations and queries on a campaign, a module per subject."""
