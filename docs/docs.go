// Package docs hands the page the parts of the manual that it shows, so that each is written once.
package docs

import _ "embed"

// Fidelity is fidelity.md: what is checked against real Kafka, and what is simplified.
//
//go:embed fidelity.md
var Fidelity string
