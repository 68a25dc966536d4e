package ui

// FileButton lets the user pick files. Its words are the catalogue's ID and ID.hint.
type FileButton struct {
	*App
	ID, Accept string
	Many       bool
	// Limit is the size past which a file is not read.
	Limit int
	Take  func([]File)
}
