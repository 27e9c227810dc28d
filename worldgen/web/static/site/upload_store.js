// Keeps dropped files in this browser's IndexedDB, so that they outlast a reload. Phones reload a tab at any time.

/** @import { Upload } from "./uploads.js" */

const FORMAT = 1; // Each `Upload` is a record, under its key.
const UPLOADS = "uploads";
const DATABASE = `worldgen ${new URL("../..", import.meta.url).pathname}`; // Other sites on this host share its storage.

/** @type {<Result>(mode: IDBTransactionMode, use: (store: IDBObjectStore) => IDBRequest<Result>) => Promise<Result>} */
const inStore = (mode, use) => new Promise((resolve, reject) => {
  const opening = indexedDB.open(DATABASE, FORMAT);
  opening.onupgradeneeded = () => opening.result.createObjectStore(UPLOADS);
  opening.onerror = () => reject(opening.error);
  opening.onsuccess = () => {
    const transaction = opening.result.transaction(UPLOADS, mode);
    const request = use(transaction.objectStore(UPLOADS));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    opening.result.close();
  };
});

/** @type {() => Promise<Upload[]>} */
export const storedUploads = () => inStore("readonly", (store) => store.getAll()).catch(() => []);

/** A browser may refuse, as in a private window. Then the files last until a reload. @param {Upload} upload */
export const storeUpload = (upload) => inStore("readwrite", (store) => store.put(upload, upload.key)).catch(() => {});

/** @param {Upload} upload */
export const deleteUpload = ({ key }) => inStore("readwrite", (store) => store.delete(key)).catch(() => {});
