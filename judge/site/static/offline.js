// Keeps the site for use without a network. Browsers allow that only over HTTPS, and on this machine.

// `onKept` is told whether the copy is whole. `onUpdate` gets a function that switches to a newer site.
export async function keepOffline({ onKept, onUpdate }) {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("service-worker.js").catch(() => null);
  if (!registration) return;

  // A browser may empty the copy at any time, so it is checked whenever the student comes back.
  const check = async () => (await workers.ready).active.postMessage("check");
  workers.onmessage = ({ data }) => onKept(data.isWhole);
  for (const event of ["focus", "visibilitychange", "online", "offline"]) addEventListener(event, check);
  check();

  // Old and new files must never be mixed, so a newer site waits until it is asked for, and then all tabs reload.
  let isControlled = Boolean(workers.controller);
  workers.oncontrollerchange = () => (isControlled ? location.reload() : (isControlled = true));
  const offer = () => {
    if (registration.waiting && registration.active) onUpdate(() => registration.waiting?.postMessage("take over"));
  };
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = follow;
  follow();
  offer();
}
