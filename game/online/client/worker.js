// The service worker, whose one job is to bring the game forward when its notification is pressed.

/** The page's types have no service worker's scope. @type {any} */
const scope = self;

scope.onnotificationclick = (/** @type {any} */ event) => {
  const link = event.notification.data;
  event.notification.close();
  const show = async () => {
    const pages = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
    const page = pages.find((/** @type {{ url: string }} */ each) => each.url === link);
    await (page ? page.focus() : scope.clients.openWindow(link));
  };
  event.waitUntil(show());
};
