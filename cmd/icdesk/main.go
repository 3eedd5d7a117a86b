// Command icdesk is the desktop app.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"icdesk/gui"
	"icdesk/internal/heap"
	"icdesk/internal/version"
)

func main() {
	heap.Pace()
	o := gui.Options{Passphrase: os.Getenv("ICDESK_PASSPHRASE")}
	pflag.StringVarP(&o.Dir, "workspace", "w", "", "the workspace's folder (default: the one used last)")
	pflag.StringVar(&o.Coder, "coder", "", "who is coding (default: the window asks)")
	showVersion := pflag.Bool("version", false, "print the version")
	pflag.Parse()
	if *showVersion {
		fmt.Println("icdesk", version.Number)
		return
	}
	if pflag.NArg() > 0 {
		alert(fmt.Sprintf("unexpected %q; name a workspace with -w DIR", pflag.Arg(0)))
		os.Exit(2)
	}
	if err := gui.Run(o); err != nil {
		alert(err.Error())
		os.Exit(1)
	}
}
