package sqlparse

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"

	"github.com/wqrun/wqrun/runner/internal/cache"
)

// Parsing is most of a command with little to do, so each leaves its results for the next, by the statements' hashes.
const parsedCache = cache.Folder("parsed")

type digest = [sha256.Size]byte

// Recall takes over what Save left for a project of this name.
func (p *Parser) Recall(project string) {
	var stored map[digest]Query
	if gob.NewDecoder(bytes.NewReader(parsedCache.Read(cache.OwnKey(project)))).Decode(&stored) == nil {
		p.recalled = stored
	}
}

// Save leaves what was parsed, if any of it is new.
func (p *Parser) Save(project string) {
	stored := map[digest]Query{}
	for statement, query := range p.parsed {
		stored[sha256.Sum256([]byte(statement))] = query
	}
	var data bytes.Buffer
	if p.hasParsed && gob.NewEncoder(&data).Encode(stored) == nil {
		parsedCache.Write(cache.OwnKey(project), data.Bytes())
	}
}
