// Rendered poses as photos, and the steps by which a user takes a pose from one.

/** Poses the viewer's figure, and gives a PNG of it from `degrees` round to its left, as base64. */
export const photoOf = (page, preset, degrees, size = { width: 480, height: 640 }) =>
  page.run(
    async (viewer, [name, turn, options]) => {
      viewer.scene.applyPreset(name);
      const position = [5.5 * Math.sin(turn), 1.2, 5.5 * Math.cos(turn)];
      viewer.scene.camera = { position, target: [0, 0.95, 0], focalLength: 65 };
      const bytes = new Uint8Array(await (await viewer.toBlob(options)).arrayBuffer());
      return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    },
    [preset, (degrees * Math.PI) / 180, size],
  );

/** Drops or pastes an image, and waits until it is the reference image. */
export const dropPhoto = (page, base64, { how = 'drop', type = 'image/png' } = {}) =>
  page.run(
    async (viewer, [bytes, way, mimeType]) => {
      const data = new DataTransfer();
      const name = mimeType.replace('image/', 'photo.');
      data.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name, { type: mimeType }));
      const changed = new Promise((done) => viewer.addEventListener('change', () => done(), { once: true }));
      const surface = viewer.shadowRoot.querySelector('.surface');
      const common = { bubbles: true, cancelable: true, composed: true };
      surface.focus();
      surface.dispatchEvent(
        way === 'drop'
          ? new DragEvent('drop', { dataTransfer: data, ...common })
          : new ClipboardEvent('paste', { clipboardData: data, ...common }),
      );
      await changed;
    },
    [base64, how, type],
  );

export const offerOn = ({ page }) => page.locator('.banner').getByRole('button', { name: 'Take this pose' });

/** Resolves to what the viewer says at the end. */
export async function takeOfferedPose(driver) {
  await offerOn(driver).click();
  await driver.page.locator('progress').waitFor({ state: 'detached' });
  return driver.spoken();
}
