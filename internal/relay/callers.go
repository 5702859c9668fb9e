package relay

import (
	"crypto/sha256"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/utils/lru"
)

// The rates are for each second.
const (
	userRate, userBurst = 10, 50
	// A token that the relay does not know costs the API server a call, which anyone can cause.
	addressRate, addressBurst   = 2, 20
	strangerRate, strangerBurst = 50, 100

	maxCalls        = 32
	maxCallsPerUser = 16

	// refusalMemory lets a sender with a bad token hear 401 each time, and use up no allowance.
	refusalMemory = 10 * time.Second
	maxRemembered = 4096
)

var errBadToken = answer{http.StatusUnauthorized, "The API server does not accept the token. Send one that has not expired, and whose audience is the API server."}

type tokenDigest [sha256.Size]byte

// callers decides who gets the relay's and the API server's time. It grants nothing: the API server judges every call.
// Strangers have allowances apart from those whose tokens have been good, so a flood of the former costs the latter nothing.
type callers struct {
	now func() time.Time

	mu        sync.Mutex
	known     recent[tokenDigest, string]
	refused   recent[tokenDigest, time.Time]
	trusted   recent[string, struct{}]
	byUser    recent[string, *rate.Limiter]
	byAddress recent[string, *rate.Limiter]
	strangers *rate.Limiter
	calls     int
	callsOf   map[string]int
}

func newCallers(now func() time.Time) *callers {
	return &callers{
		now:       now,
		known:     newRecent[tokenDigest, string](),
		refused:   newRecent[tokenDigest, time.Time](),
		trusted:   newRecent[string, struct{}](),
		byUser:    newRecent[string, *rate.Limiter](),
		byAddress: newRecent[string, *rate.Limiter](),
		strangers: rate.NewLimiter(strangerRate, strangerBurst),
		callsOf:   map[string]int{},
	}
}

// charge takes one call from the allowance that it falls under.
func (c *callers) charge(token tokenDigest, address string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	if user, known := c.known.get(token); known {
		return spend(c.byUser.getOrPut(user, rate.NewLimiter(userRate, userBurst)), now, "of "+user)
	}
	if at, refused := c.refused.get(token); refused && now.Sub(at) < refusalMemory {
		return errBadToken
	}
	err := spend(c.byAddress.getOrPut(address, rate.NewLimiter(addressRate, addressBurst)), now, "with a new token from "+address)
	if err != nil || c.trusts(address) {
		return err
	}
	return spend(c.strangers, now, "with a new token")
}

func spend(allowance *rate.Limiter, now time.Time, whose string) error {
	granted := allowance.AllowN(now, 1)
	if !granted {
		return tryAgain("The calls %s are over the limit of %v a second.", whose, allowance.Limit())
	}
	return nil
}

func (c *callers) noteGood(token tokenDigest, user, address string) {
	c.known.put(token, user)
	c.trusted.put(address, struct{}{})
}

func (c *callers) noteBad(token tokenDigest) {
	c.known.cache.Remove(token)
	c.refused.put(token, c.now())
}

// trusts reports whether a good token has come from the address.
func (c *callers) trusts(address string) bool {
	_, found := c.trusted.get(address)
	return found
}

// enter takes one of the places for calls whose bodies are in memory.
func (c *callers) enter(user string) (leave func(), _ error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.calls >= maxCalls || c.callsOf[user] >= maxCallsPerUser {
		return nil, tryAgain("Too many calls are under way. The limit is %d at once, and %d for one user.", maxCalls, maxCallsPerUser)
	}
	c.calls++
	c.callsOf[user]++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.calls--
		c.callsOf[user]--
		if c.callsOf[user] == 0 {
			delete(c.callsOf, user)
		}
	}, nil
}

// recent forgets what has gone unused for longest. It is safe for concurrent use.
type recent[K comparable, V any] struct {
	cache *lru.Cache
}

func newRecent[K comparable, V any]() recent[K, V] {
	return recent[K, V]{lru.New(maxRemembered)}
}

func (r recent[K, V]) get(key K) (V, bool) {
	stored, found := r.cache.Get(key)
	value, _ := stored.(V)
	return value, found
}

func (r recent[K, V]) put(key K, value V) {
	r.cache.Add(key, value)
}

func (r recent[K, V]) getOrPut(key K, fresh V) V {
	if value, found := r.get(key); found {
		return value
	}
	r.put(key, fresh)
	return fresh
}
