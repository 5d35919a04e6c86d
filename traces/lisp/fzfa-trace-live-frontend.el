;;; fzfa-trace-live-frontend.el --- Real completion frontends -*- lexical-binding: t; -*-

;;; Commentary:

;; Each frontend is set up to draw one candidate a row, and nothing else, with
;; room for all that a live trace may offer.

;;; Code:

(require 'fzfa-trace-live-agenda)

(defconst fzfa-trace-live--frontends
  `((icomplete :libraries (icomplete) :modes (icomplete-mode icomplete-vertical-mode) :accept "\C-j"
               :options ((icomplete-show-matches-on-no-input . t) (icomplete-scroll . t)
                         (icomplete-prospects-height . ,fzfa-trace-live-height)))
    (vertico :libraries (vertico) :modes (vertico-mode) :accept "\C-m" :overlays (vertico--candidates-ov vertico--count-ov)
             :options ((vertico-group-format) (vertico-count . ,fzfa-trace-live-height)))
    (ivy :libraries (ivy) :modes (ivy-mode) :accept "\C-m"
         :options ((ivy-height . ,fzfa-trace-live-height)))
    (helm :libraries (helm helm-mode fzfa-helm) :modes (helm-mode) :accept "\C-m" :buffers "\\`\\*helm"
          :hooks ((helm-after-update-hook . helm--maybe-update-keymap) (helm-after-update-hook . read-only-mode))
          :options ((helm-display-buffer-default-height . ,(+ fzfa-trace-live-height 2)) (helm-split-window-inside-p . t)
                    (helm-display-header-line) (helm-mode-line-string) (helm-move-to-line-cycle-in-source)
                    (helm-input-idle-delay . 0.001))))
  "For each frontend, its libraries, modes, key to accept and options.
Its overlays, buffers and hooks outlast a picker, and are no leak of fzfa's.")

(defconst fzfa-trace-live--subject-options
  '((fzfa-input-debounce . 0) (fzfa-input-throttle . 0) (fzfa-refresh-delay . 0.002)
    (fzfa-shell-command-debounce . 0) (fzfa-shell-command-throttle . 0))
  "The subject's delays, made short because a live trace waits for them.")

(fzfa-trace-defstate fzfa-trace-live-frontend 'icomplete
  "The frontend of this trace.")

(defvar fzfa-trace-live--wanted-compat nil
  "An alist of the frontends that need a newer compat, and its version.
Emacs has a compat of its own, with which they load and then fail.")

(defun fzfa-trace-live-frontend-get (key)
  "Return the value for KEY in the description of this trace's frontend."
  (plist-get (alist-get fzfa-trace-live-frontend fzfa-trace-live--frontends) key))

(defun fzfa-trace-live-frontend-on ()
  "Turn this trace's frontend on."
  (when-let* ((version (alist-get fzfa-trace-live-frontend fzfa-trace-live--wanted-compat)))
    (error "%s" (setq fzfa-trace-driver-error
                      (format "this %s needs compat %s. Name its folder with --load-path" fzfa-trace-live-frontend version))))
  (dolist (mode (fzfa-trace-live-frontend-get :modes))
    (funcall mode 1)))

(defun fzfa-trace-live-frontend-off ()
  "Turn this trace's frontend off, if it is on, and remove what it has left."
  (dolist (mode (reverse (fzfa-trace-live-frontend-get :modes)))
    (when (and (boundp mode) (symbol-value mode))
      (funcall mode -1)))
  (pcase-dolist (`(,hook . ,function) (fzfa-trace-live-frontend-get :hooks))
    (remove-hook hook function))
  (when-let* ((pattern (fzfa-trace-live-frontend-get :buffers)))
    (mapc #'kill-buffer (match-buffers pattern))))

(defun fzfa-trace-live--leave-minibuffer ()
  "Delete the frontend's overlays in this minibuffer, and note the subject's marks."
  (dolist (variable (fzfa-trace-live-frontend-get :overlays))
    (when (and (boundp variable) (overlayp (symbol-value variable)))
      (delete-overlay (symbol-value variable))))
  (fzfa-trace-note-markers))

(defun fzfa-trace-live--enter-minibuffer ()
  "Give this minibuffer its role, and have it inspected last when it is left."
  (setf (alist-get (if (> (minibuffer-depth) 1) 'nested 'owner) fzfa-trace--buffers) (current-buffer))
  ;; `icomplete-vertical-mode' has just lowered this to 25.
  (kill-local-variable 'icomplete-prospects-height)
  (add-hook 'minibuffer-exit-hook #'fzfa-trace-live--leave-minibuffer 100 t))

(defun fzfa-trace-live--set (options)
  "Set each variable in the alist OPTIONS."
  (pcase-dolist (`(,name . ,value) options)
    (set-default name value)))

(defun fzfa-trace-live--install-frontends ()
  "Load and set up each frontend that can be found."
  (fzfa-trace-live--set fzfa-trace-live--subject-options)
  (add-hook 'minibuffer-setup-hook #'fzfa-trace-live--enter-minibuffer)
  (pcase-dolist (`(,name . ,description) fzfa-trace-live--frontends)
    (let ((libraries (plist-get description :libraries)))
      (when (seq-every-p #'locate-library (mapcar #'symbol-name libraries))
        (unless (setf (alist-get name fzfa-trace-live--wanted-compat) (fzfa-trace-library-wanted-compat (symbol-name name)))
          (mapc #'require libraries))
        (fzfa-trace-live--set (plist-get description :options)))))
  ;; The reader of the screen passes over a row that starts like this.
  (when (fboundp 'helm-insert-header)
    (fzfa-trace-replace helm-insert-header (name &optional shown)
      (funcall original name (concat "HEADING " (truncate-string-to-width (string-replace "\n" " " (or shown name)) 60))))))

(add-hook 'fzfa-trace-live-install-hook #'fzfa-trace-live--install-frontends)

(provide 'fzfa-trace-live-frontend)
;;; fzfa-trace-live-frontend.el ends here
