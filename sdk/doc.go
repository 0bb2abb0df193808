// Package sdk is the contract between spectool and its plugins, built in or
// external.
//
// A [Source] reads one format and states facts: nodes, edges and diagnostics.
// spectool links them into one graph and answers a question with a [Result]. A
// [Renderer] writes any Result in one format.
//
// Structs here gain fields, and enumerations gain values, in later releases.
// Build structs with field names, and give every switch a default.
package sdk
