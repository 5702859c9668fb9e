package manager

import (
	"context"
	"errors"
	"net"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

const (
	leaseDuration = 15 * time.Second
	renewDeadline = 10 * time.Second
	retryPeriod   = 2 * time.Second
	// termLength is how long one renewal lets a leader send. It is as long as a leader that
	// runs keeps trying to renew, and ends 3 seconds before another can take the Lease.
	termLength = retryPeriod + renewDeadline
)

var errTermOver = errors.New("the Lease was not renewed in time, so another manager may lead")

// term keeps a former leader quiet. Leader election alone does not: a process that was
// paused goes on with what it was doing, such as creating the pod of a run that has since
// come and gone, and only later finds that it has lost the Lease.
type term struct {
	resourcelock.Interface
	now func() time.Time
	// end is nil until this process has led. Once past, it stays: renewals are silenced too.
	end atomic.Pointer[time.Time]
}

func (t *term) Create(ctx context.Context, holder resourcelock.LeaderElectionRecord) error {
	return t.renew(func() error { return t.Interface.Create(ctx, holder) })
}

func (t *term) Update(ctx context.Context, holder resourcelock.LeaderElectionRecord) error {
	return t.renew(func() error { return t.Interface.Update(ctx, holder) })
}

// renew counts from before the call, as no rival can have seen it any earlier.
func (t *term) renew(write func() error) error {
	end := t.now().Add(termLength)
	if err := write(); err != nil {
		return err
	}
	t.end.Store(&end)
	return nil
}

// over asks the wall clock too, since the monotonic one stands still on a suspended machine.
func (t *term) over() bool {
	end, now := t.end.Load(), t.now()
	return end != nil && (now.After(*end) || now.Round(0).After(*end))
}

// confine returns a config whose connections send nothing after the term. Checking at the
// socket leaves the least room for a pause between the check and the call.
func (t *term) confine(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	dialer := &net.Dialer{Timeout: 30 * time.Second}
	config.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return confinedConn{conn, t}, nil
	}
	return config
}

type confinedConn struct {
	net.Conn
	term *term
}

func (c confinedConn) Write(data []byte) (int, error) {
	if c.term.over() {
		return 0, errTermOver
	}
	return c.Conn.Write(data)
}
