// Command icdesk is the desktop app.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"icdesk/gui"
)

func main() {
	o := gui.Options{Passphrase: os.Getenv("ICDESK_PASSPHRASE")}
	pflag.StringVarP(&o.Dir, "workspace", "w", "", "the workspace's folder (default: the one used last)")
	pflag.StringVar(&o.Coder, "coder", "", "who is coding (default: the window asks)")
	pflag.Parse()
	if pflag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "icdesk: unexpected %q; name a workspace with -w DIR\n", pflag.Arg(0))
		os.Exit(2)
	}
	if err := gui.Run(o); err != nil {
		fmt.Fprintln(os.Stderr, "icdesk:", err)
		os.Exit(1)
	}
}
