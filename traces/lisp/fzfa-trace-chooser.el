;;; fzfa-trace-chooser.el --- Drive what a user does with pickers -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the chooser model, in batch and in a terminal.  Its verbs are in
;; fzfa-trace-chooser-call.el and fzfa-trace-chooser-keys.el.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-keys)

(defun fzfa-trace--take-down ()
  "Note what the user is left with, and remove it."
  (fzfa-trace--take-down-windows))

(defun fzfa-trace--asked-now ()
  "Return the producers that were last asked the current minibuffer's input."
  (let ((input (buffer-substring-no-properties (minibuffer-prompt-end) (fzfa-trace--input-end))))
    (seq-filter (lambda (at) (equal (alist-get at fzfa-trace--queries) input)) fzfa-trace--offered)))

(fzfa-trace-define-driver chooser
  (progn (fzfa-trace--set-up-ivy t) (fzfa-trace--set-up-windows))
  (progn (fzfa-trace-answer-late) (fzfa-trace--take-down))
  (shown data (fzfa-trace--shown-rows))
  (text data (fzfa-trace--in-view (buffer-substring-no-properties (minibuffer-prompt-end) (fzfa-trace--input-end))))
  (point data (fzfa-trace--in-view (- (point) (minibuffer-prompt-end))))
  (cursor data (fzfa-trace--in-view (fzfa-trace--truth (get-char-property (point) 'cursor))))
  (folded data (fzfa-trace--in-view (fzfa-trace--truth (fzfa-trace--covering (1+ (minibuffer-prompt-end)) (fzfa-trace--input-end)))))
  (prompt data (fzfa-trace--in-view (fzfa-trace--prompt)))
  (prompt-command data (fzfa-trace--in-view (fzfa-trace--truth (plist-get (fzfa-trace--prompt-data) :command))))
  (counter data (fzfa-trace--in-view (fzfa-trace--truth (fzfa-trace--counter-p))))
  (category data (fzfa-trace--in-view (fzfa-trace--or-none (fzfa-trace--metadata 'category))))
  (menu log fzfa-trace--menus)
  (ivy-keys data (fzfa-trace--ivy-keys))
  (looks log fzfa-trace--looks-of)
  (aligned data (cl-shiftf fzfa-trace--aligned 'true))
  (ivy-intact data (cl-shiftf fzfa-trace--ivy-intact 'true))
  (commands data (fzfa-trace--commands))
  (marked data (fzfa-trace--in-view (if (boundp 'fzfa--minibuffer-marker) (fzfa-trace--truth fzfa--minibuffer-marker) 'none)))
  (selection data (fzfa-trace--in-view (fzfa-trace--index)))
  (asked data (fzfa-trace--in-view (and fzfa-trace--queries (fzfa-trace--asked-now))))
  (depth data (minibuffer-depth))
  (refused data (cl-shiftf fzfa-trace--refused 'false))
  (leftover data (cl-shiftf fzfa-trace--leftover 0))
  (returned data fzfa-trace--returned)
  (calls log fzfa-trace--spec-calls)
  (remembered data (fzfa-trace--take-remembered))
  (previews log fzfa-trace--previews)
  (woken log fzfa-trace--woken)
  (selected data (fzfa-trace--user-side :selected))
  (windows data (fzfa-trace--user-side :windows))
  (on-copy data (cl-shiftf fzfa-trace--on-copy 'false))
  (buffers data (fzfa-trace--user-side :buffers))
  :private
  (result list (fzfa-trace--result))
  (request data (fzfa-trace--in-view (fzfa-trace--request)))
  (narrowed data (fzfa-trace--in-view (fzfa-trace--truth (bound-and-true-p fzfa--multi-narrowed-p))))
  (overridden data (fzfa-trace--in-view (fzfa-trace--overridden)))
  (session data (fzfa-trace--in-view (fzfa-trace--session)))
  (hidden-ranks data (fzfa-trace--in-view (fzfa-trace--hidden-ranks)))
  (menu-left count fzfa-trace--menu-left)
  (intrusions atom fzfa-trace--intrusions)
  (row log fzfa-trace--inspected)
  (record data (fzfa-trace--replay-record))
  (recorded-lines data (mapcar #'fzfa-trace--or-none (fzfa-trace--recorded :command))))

(provide 'fzfa-trace-chooser)
;;; fzfa-trace-chooser.el ends here
