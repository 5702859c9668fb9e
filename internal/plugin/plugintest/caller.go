package plugintest

import authenticationv1 "k8s.io/api/authentication/v1"

// Caller is an API server's answer to the question who is calling.
func Caller(name string) *authenticationv1.SelfSubjectReview {
	return &authenticationv1.SelfSubjectReview{Status: authenticationv1.SelfSubjectReviewStatus{UserInfo: authenticationv1.UserInfo{Username: name}}}
}
