package raw

import (
	"github.com/dustin/go-humanize"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// IsLargeLoss tells whether a source would lose so many of the rows it held that the user must confirm it.
func IsLargeLoss(lost, held int64) bool { return lost*10 > held }

// LossError asks for that. The cause ends its first line.
func LossError(lost, held int64, cause string) error {
	return problem.Input("it would lose %s of its %s rows: %s\nIf that is meant, build again with --allow-loss.",
		humanize.Comma(lost), humanize.Comma(held), cause)
}
