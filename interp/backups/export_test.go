package backups

// Prune lets tests choose the size.
func (s *Store) Prune(most int64) { s.prune(most) }
