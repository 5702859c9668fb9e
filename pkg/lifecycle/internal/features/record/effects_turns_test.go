package record

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/runengine/runengine/internal/model/record"
)

func TestWritesThatHangInOneNamespaceLeaveOthersTheirTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		turns := newTurns()
		for range 20 {
			go func() { _, _ = turns.take(ctx, "hanging", record.MaxBytes) }()
		}
		synctest.Wait()
		release, err := turns.take(ctx, "other", record.MaxBytes)
		if err != nil {
			t.Fatal(err)
		}
		release()
		if _, err := turns.take(ctx, "hanging", 1); err == nil {
			t.Error("a namespace got more than its share")
		}
	})
}
