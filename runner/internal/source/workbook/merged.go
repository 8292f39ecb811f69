package workbook

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/wqrun/wqrun/runner/internal/source/grid"
	"github.com/wqrun/wqrun/runner/internal/source/text"
)

const maxMerges = 1 << 20

// merge is a range of merged cells, counted from 1, and the value of its first.
type merge struct {
	left, top, right, bottom int
	value                    string
}

var mergeTag = regexp.MustCompile(`^(?:\w+:)?mergeCell\s[^>]*?ref=["']([A-Z]+\d+):([A-Z]+\d+)["']`)

// readMerges lists a sheet's merged cells from the top. They come after its rows, so this takes a pass of its own,
// which looks only at how each tag starts: parsing the XML twice would double the time that a sheet takes.
func (b *Workbook) readMerges(ctx context.Context, sheet string) (merges []merge, err error) {
	part, err := b.open(b.sheetParts[sheet], maxUnpackedBytes)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, part.Close()) }()
	tags := bufio.NewReader(text.Interruptible(ctx, part))
	for {
		tag, err := tags.ReadSlice('<')
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, errors.Join(ctx.Err(), damaged(err))
		}
		if m, isMerge := parseMerge(tag); isMerge {
			merges = append(merges, m)
		}
		if len(merges) > maxMerges {
			return nil, grid.Faultf(0, "more than the limit of %d ranges of merged cells", maxMerges)
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return a.top - b.top })
	return merges, nil
}

func parseMerge(tag []byte) (m merge, isMerge bool) {
	if !bytes.Contains(tag, []byte("mergeCell")) {
		return m, false
	}
	corners := mergeTag.FindSubmatch(tag)
	if corners == nil {
		return m, false
	}
	var firstErr, lastErr error
	m.left, m.top, firstErr = excelize.CellNameToCoordinates(string(corners[1]))
	m.right, m.bottom, lastErr = excelize.CellNameToCoordinates(string(corners[2]))
	return m, firstErr == nil && lastErr == nil && m.left <= m.right && m.right <= grid.MaxColumns
}

var isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

// merger repeats the value of merged cells in each of their rows. Only a date is repeated across their columns too:
// a title would become a header, and one number or name would stand for several columns.
type merger struct {
	waiting []merge
	// open has the latest range that has begun in each column.
	open map[int]merge
}

func (m *merger) fill(line int, cells []string) []string {
	for len(m.waiting) > 0 && m.waiting[0].top <= line {
		next := m.waiting[0]
		m.waiting = m.waiting[1:]
		if next.top == line && next.left <= len(cells) && cells[next.left-1] != "" {
			next.value = cells[next.left-1]
			m.open[next.left] = next
		}
	}
	// From the left, since what a date does depends on the cells before it.
	for _, left := range slices.Sorted(maps.Keys(m.open)) {
		open := m.open[left]
		if open.bottom < line {
			delete(m.open, left)
			continue
		}
		right := left
		if isoDate.MatchString(open.value) && grid.Extent(cells[:min(left-1, len(cells))]) > 0 {
			right = open.right
		}
		cells = append(cells, make([]string, max(0, right-len(cells)))...)
		for i := left - 1; i < right; i++ {
			if cells[i] == "" {
				cells[i] = open.value
			}
		}
	}
	return cells
}
