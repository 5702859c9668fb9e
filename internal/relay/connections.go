package relay

import (
	"net"
	"net/http"
	"sync"
)

const (
	maxConnections           = 1024
	maxConnectionsPerAddress = 64
)

// connections bounds the memory that those who send nothing can hold.
type connections struct {
	// trusted addresses get their share even if strangers hold all the rest.
	trusted func(address string) bool

	mu        sync.Mutex
	total     int
	byAddress map[string]int
}

func newConnections(trusted func(address string) bool) *connections {
	return &connections{trusted: trusted, byAddress: map[string]int{}}
}

// track closes a new connection that is one too many. The server then reports that as closed, like any other.
func (c *connections) track(connection net.Conn, state http.ConnState) {
	address := hostOf(connection.RemoteAddr().String())
	c.mu.Lock()
	defer c.mu.Unlock()
	switch state {
	case http.StateNew:
		c.total++
		c.byAddress[address]++
		if c.byAddress[address] > maxConnectionsPerAddress || c.total > maxConnections && !c.trusted(address) {
			connection.Close()
		}
	case http.StateClosed:
		c.total--
		c.byAddress[address]--
		if c.byAddress[address] == 0 {
			delete(c.byAddress, address)
		}
	}
}

func hostOf(hostAndPort string) string {
	host, _, _ := net.SplitHostPort(hostAndPort) // That of a TCP connection always splits.
	return host
}
