import { byId } from './dom.js';

const NOTICE_MILLISECONDS = 3000;

/** An error that stays until dismissed, and a notice that goes by itself. Both are shown as plain text. */
export class Messages {
  private noticeTimer?: number;

  constructor() {
    byId('dismiss').addEventListener('click', () => this.clearError());
  }

  showError(error: unknown): void {
    byId('error-text').textContent = error instanceof Error ? error.message : String(error);
    byId('error').hidden = false;
  }

  clearError(): void {
    byId('error').hidden = true;
  }

  notify(text: string): void {
    const notice = byId('notice');
    notice.textContent = text;
    notice.hidden = false;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = window.setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
  }
}
