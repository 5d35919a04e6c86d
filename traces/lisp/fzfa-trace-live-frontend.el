;;; fzfa-trace-live-frontend.el --- Real completion frontends -*- lexical-binding: t; -*-

;;; Commentary:

;; Each frontend is set up to draw one candidate a row, and nothing else, below
;; the prompt, with room for all that a live trace may offer.

;;; Code:

(require 'fzfa-trace-observe)

(defconst fzfa-trace-live--height 50
  "The most rows that a frontend may use.")

(defconst fzfa-trace-live--frontends
  `((icomplete :modes (icomplete-mode icomplete-vertical-mode) :accept "\C-j"
               :options ((icomplete-show-matches-on-no-input . t) (icomplete-scroll . t)
                         (icomplete-prospects-height . ,fzfa-trace-live--height)))
    (vertico :modes (vertico-mode) :accept "\C-m" :overlays (vertico--candidates-ov vertico--count-ov)
             :options ((vertico-group-format) (vertico-count . ,fzfa-trace-live--height)))
    (ivy :modes (ivy-mode) :accept "\C-m"
         :options ((ivy-height . ,fzfa-trace-live--height))))
  "For each frontend's library, its modes, key to accept, overlays and options.")

(fzfa-trace-defstate fzfa-trace-live-frontend 'icomplete
  "The frontend of this trace.")

(defun fzfa-trace-live-frontend-get (key)
  "Return the value for KEY in the description of this trace's frontend."
  (plist-get (alist-get fzfa-trace-live-frontend fzfa-trace-live--frontends) key))

(defun fzfa-trace-live-frontend-install ()
  "Load and set up each frontend that can be found."
  (pcase-dolist (`(,library . ,description) fzfa-trace-live--frontends)
    (when (locate-library (symbol-name library))
      (require library)
      (pcase-dolist (`(,name . ,value) (plist-get description :options))
        (set name value)))))

(defun fzfa-trace-live-frontend-on ()
  "Turn this trace's frontend on."
  (dolist (mode (fzfa-trace-live-frontend-get :modes))
    (funcall mode 1)))

(defun fzfa-trace-live-frontend-off ()
  "Turn this trace's frontend off, if it is on."
  (dolist (mode (reverse (fzfa-trace-live-frontend-get :modes)))
    (when (and (boundp mode) (symbol-value mode))
      (funcall mode -1))))

(defun fzfa-trace-live-frontend-tidy ()
  "Delete the frontend's overlays in this minibuffer, which are no leak of fzfa's."
  (dolist (variable (fzfa-trace-live-frontend-get :overlays))
    (when (and (boundp variable) (overlayp (symbol-value variable)))
      (delete-overlay (symbol-value variable)))))

(provide 'fzfa-trace-live-frontend)
;;; fzfa-trace-live-frontend.el ends here
