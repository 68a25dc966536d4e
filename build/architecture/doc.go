// Package architecture holds the tests of which package may import which, and of what the engine may not touch.
// It leaves the reasons to docs/architecture.md.
package architecture
