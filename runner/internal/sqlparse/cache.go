package sqlparse

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"

	"github.com/google/renameio/v2"
)

// Parsing is most of a build with little to do, so one build leaves its results for the next. They only save time:
// a file that is missing, unreadable or from another binary is passed over.

type cache struct {
	Binary string
	Parsed map[string]Query
}

func thisBinary() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// Recall takes over what Save left in a file.
func (p *Parser) Recall(path string) {
	var stored cache
	data, err := os.ReadFile(path)
	if err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&stored) == nil && stored.Binary != "" && stored.Binary == thisBinary() {
		p.recalled = stored.Parsed
	}
}

// Save leaves what was parsed in a file, if any of it is new. scratchDir must be on the same file system.
func (p *Parser) Save(path, scratchDir string) {
	var data bytes.Buffer
	if p.hasParsed && gob.NewEncoder(&data).Encode(cache{thisBinary(), p.parsed}) == nil {
		_ = renameio.WriteFile(path, data.Bytes(), 0o666, renameio.WithTempDir(scratchDir))
	}
}
