;;; fzfa-trace-chooser.el --- Drive what a user does with pickers -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the chooser model, in batch and in a terminal.  Its verbs are in
;; fzfa-trace-chooser-call.el and fzfa-trace-chooser-keys.el.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-keys)

(defmacro fzfa-trace--looking (&rest body)
  "Run BODY in the innermost picker's minibuffer, if one is open.
There `start' and `end' bound the `input', and `over' decorates the prompt."
  `(save-current-buffer
     (let* ((start (and fzfa-trace--view (set-buffer (fzfa-trace--view-buffer fzfa-trace--view)) (minibuffer-prompt-end)))
            (end (and start (fzfa-trace--input-end)))
            (input (and start (buffer-substring-no-properties start end)))
            (over (and start (fzfa-trace--over-prompt))))
       ,@body)))

(defmacro fzfa-trace--if-open (form)
  "Inside `fzfa-trace--looking', evaluate FORM, or return none without a picker."
  `(if start ,form 'none))

(fzfa-trace-define-driver chooser
  (progn (fzfa-trace--set-up-ivy t) (fzfa-trace--set-up-windows))
  (progn (fzfa-trace-answer-late) (fzfa-trace--take-down-windows))
  :within fzfa-trace--looking
  (shown data (fzfa-trace--shown-rows))
  (text data (or input 'none))
  (point data (fzfa-trace--if-open (- (point) start)))
  (cursor data (fzfa-trace--if-open (fzfa-trace--truth (get-char-property (point) 'cursor))))
  (folded data (fzfa-trace--if-open (fzfa-trace--truth (fzfa-trace--covering (1+ start) end))))
  (prompt data (fzfa-trace--if-open (fzfa-trace--prompt over)))
  (prompt-command data (fzfa-trace--if-open (fzfa-trace--truth (plist-get (fzfa-trace--prompt-data over) :command))))
  (counter data (fzfa-trace--if-open (fzfa-trace--truth (fzfa-trace--counter-p))))
  (category data (fzfa-trace--if-open (fzfa-trace--or-none (fzfa-trace--metadata 'category))))
  (menu log fzfa-trace--menus)
  (ivy-keys data (fzfa-trace--ivy-keys))
  (looks log fzfa-trace--looks-of)
  (aligned data (cl-shiftf fzfa-trace--aligned 'true))
  (ivy-intact data (cl-shiftf fzfa-trace--ivy-intact 'true))
  (commands data (fzfa-trace--commands))
  (marked data (fzfa-trace--if-open (if (boundp 'fzfa--minibuffer-marker) (fzfa-trace--truth fzfa--minibuffer-marker) 'none)))
  (selection data (fzfa-trace--if-open (fzfa-trace--index)))
  (asked data (fzfa-trace--if-open (and fzfa-trace--queries
                                        (cl-loop for at in fzfa-trace--offered when (equal (cdr (assq at fzfa-trace--queries)) input) collect at))))
  (depth data (minibuffer-depth))
  (refused data (cl-shiftf fzfa-trace--refused 'false))
  (leftover data (cl-shiftf fzfa-trace--leftover 0))
  (returned data fzfa-trace--returned)
  (calls log fzfa-trace--spec-calls)
  (remembered data (fzfa-trace--take-remembered))
  (previews log fzfa-trace--previews)
  (woken log fzfa-trace--woken)
  (selected data (if fzfa-trace--last-look (nth 0 fzfa-trace--last-look) (fzfa-trace--selected-window)))
  (windows data (if fzfa-trace--last-look (nth 1 fzfa-trace--last-look) (fzfa-trace--window-lines)))
  (on-copy data (cl-shiftf fzfa-trace--on-copy 'false))
  (buffers data (if fzfa-trace--last-look (nth 2 fzfa-trace--last-look) (fzfa-trace--buffer-names)))
  :private
  (result list (fzfa-trace--result))
  (request data (fzfa-trace--if-open (fzfa-trace--request)))
  (narrowed data (fzfa-trace--if-open (fzfa-trace--truth (bound-and-true-p fzfa--multi-narrowed-p))))
  (overridden data (fzfa-trace--if-open (fzfa-trace--overridden)))
  (session data (fzfa-trace--if-open (fzfa-trace--session)))
  (hidden-ranks data (fzfa-trace--if-open (fzfa-trace--hidden-ranks)))
  (menu-left count fzfa-trace--menu-left)
  (intrusions atom fzfa-trace--intrusions)
  (row log fzfa-trace--inspected)
  (record data (fzfa-trace--replay-record))
  (recorded-lines data (mapcar #'fzfa-trace--or-none (fzfa-trace--recorded :command))))

(provide 'fzfa-trace-chooser)
;;; fzfa-trace-chooser.el ends here
