package sourcefile

import "testing"

func TestATestSharesItsSubjectWithItsFile(t *testing.T) {
	for test, file := range map[string]string{
		"tests/test_cart_total.py": "shop/cart_total.py",
		"cart/cart_test.go":        "cart/cart.go",
		"src/cart-total.spec.ts":   "src/cartTotal.ts",
		"test/CartTest.java":       "src/Cart.java",
		"test/cart.test.ts":        "src/cart/index.ts",
	} {
		if Subject(test) != Subject(file) {
			t.Errorf("%s is about %q, and %s about %q", test, Subject(test), file, Subject(file))
		}
	}
}

func TestOnlyAWholeWordMakesAPathLookLikeATest(t *testing.T) {
	for file, want := range map[string]bool{
		"tests/run.sh": true, "scripts/smoke_test.sh": true, "App.Tests/Cart.cs": true, "src/CartTest.kt": true, "e2e/login.ts": true,
		"src/__tests__/cart.js": true, "cart.spec.ts": true, "cart_spec.rb": true,
		"src/latest.sh": false, "contest/main.go": false, "src/attestation.go": false, "src/spec.ts": false, "openspec.ts": false,
	} {
		if LooksLikeTest(file) != want {
			t.Errorf("LooksLikeTest(%q) is not %v", file, want)
		}
	}
}
