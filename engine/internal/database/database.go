// Package database is each group's own store, outside Kafka: what its consumers have added up and remembered. It
// survives their crashes.
package database

// Set holds the databases by group.
type Set map[string]*Database

// Database is one group's store.
type Database struct{}
