# interrupt.sh LANDER CHECKPOINT: presses Ctrl-C once training has saved a generation, and exits as it does.
"$1" train --checkpoint "$2" &
trainer=$!
while [ ! -e "$2" ] && kill -0 "$trainer"; do sleep 0.05; done
kill -INT "$trainer"
wait "$trainer"
