"""The field guide: how much each variant changes, what that is good for, and which areas are worth a trip."""
